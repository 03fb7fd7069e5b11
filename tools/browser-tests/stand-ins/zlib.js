import { deflate, gzip } from "pako";

export const deflateSync = (bytes) => Buffer.from(deflate(bytes));
export const gzipSync = (bytes) => Buffer.from(gzip(bytes));
