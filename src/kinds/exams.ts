import type { KindId } from "../model/ids.ts";
import type { Exam } from "./exam/exam.ts";
import * as examList from "./exam-list.ts";

/**
 * How each kind is tested on a real CLI. Separate from `KINDS`, to keep it out of the hook bundles.
 */
export const EXAMS: Record<KindId, Exam> = examList;
