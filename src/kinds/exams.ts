import type { KindId } from "../model/ids.ts";
import type { Exam } from "./exam/exam.ts";
import * as examList from "./exam-list.ts";

/** How each kind is tested on a real CLI. It is apart from `KINDS` to stay out of the hooks' bundles. */
export const EXAMS: Record<KindId, Exam> = examList;
