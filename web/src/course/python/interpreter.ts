import { Bridge } from "../../bridge/bridge.ts";

/** For a pupil's Python, which may never return or may damage its interpreter. It starts at its first call. */
export const interpreter = new Bridge(2 ** 29);

/** Why a run or a check failed, in French: `Failure` in Python. */
export interface Failure {
  message: string;
  expected: string;
  obtained: string;
  file: string;
  line: number;
  /** Python's own words. */
  detail: string;
}
