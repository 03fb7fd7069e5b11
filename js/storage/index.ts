export { type Autosave, type AutosaveOptions, autosave } from "./autosave.ts";
export type { DocumentInfo, StoredDocument } from "./database.ts";
export { deleteDocument, listDocuments, loadDocument, readDocument } from "./documents.ts";
export type { AutosaveState } from "./state.ts";
