// What the bridge calls in the worker.
addToLibrary({
  wend_report_progress: (done) => Module['onProgress'](done),
});
