addToLibrary({
  hooke_report__deps: ["$UTF8ToString"],
  hooke_report: (text) => Module["onReport"]?.(UTF8ToString(text)),
});
