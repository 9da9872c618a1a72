import { describeLaws } from "../../support/physics/law-tests.js";

describeLaws({ scenes: 400, mostStrained: 4 });
