import { SITUATIONS } from "../../eval/suites/faults/situations.ts";
import { testFatalFault, testRecoverableFault, testShift, testSituation } from "../fault_trials.ts";

["empty_grasp", "tower_fallen", "states_null"].forEach(testRecoverableFault);
["bridge_restarted", "goal_aborted"].forEach(testFatalFault);
SITUATIONS.forEach(testSituation);
testShift("tags", { reconnects: false });
