export const setTimeout = (delay) => new Promise((resolve) => globalThis.setTimeout(resolve, delay));
