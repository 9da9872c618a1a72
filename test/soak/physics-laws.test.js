import { describeLaws } from "../support/physics/law-tests.js";

describeLaws(20_000);
