export { type Autosave, type AutosaveOptions, type AutosaveState, autosave } from "./autosave.ts";
export type { DocumentInfo, StoredDocument } from "./database.ts";
export { deleteDocument, listDocuments, loadDocument, readDocument } from "./documents.ts";
