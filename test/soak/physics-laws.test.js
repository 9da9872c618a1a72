import { describeLaws } from "../support/physics/law-tests.js";

describeLaws({ scenes: 20_000, mostStrained: 25 });
