/** What a page tells the server about one file of tests. */
export interface FileReport {
  file: string;
  passed: number;
  /** The name and the error of each test that failed. */
  failures: string[];
  /** What tests gave to `diagnostic`. */
  notes: string[];
  seconds: number;
}
