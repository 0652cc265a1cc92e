// What questionnaire.py serves at /form. Only the type check reads this file.

export interface Form {
  /** Sent back with each answer, so that an earlier child's tab cannot answer for this one. */
  form: string;
  child: string;
  language: string;
  welcome: string;
  practice: string;
  practice_label: string;
  thanks: string;
  not_saved: string;
  buttons: Record<"start" | "read" | "back" | "next" | "skip" | "finish", string>;
  /** The label of each point on the scale. */
  answers: string[];
  items: { id: string; text: string }[];
  /** The answers so far, by item; null for a skipped one. */
  given: Record<string, number | null>;
  /** The sentences that the server can read aloud. */
  spoken: string[];
}
