// The most that the page takes of one export.

/** Bytes, both as it comes and unzipped. */
export const largest = 100e6;
export const mostFiles = 1000;
