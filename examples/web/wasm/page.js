// What a module asks of the page.
addToLibrary({
  hooke_report__deps: ["$UTF8ToString"],
  hooke_report: (text) => Module["onReport"]?.(UTF8ToString(text)),
  hooke_decode__deps: ["$UTF8ToString"],
  hooke_decode: (bytes, size, encoding, utf8) => {
    const text = new TextDecoder(UTF8ToString(encoding)).decode(HEAPU8.slice(bytes, bytes + size));
    return new TextEncoder().encodeInto(text, HEAPU8.subarray(utf8, utf8 + 3 * size)).written;
  },
});
