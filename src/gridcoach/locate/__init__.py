"""From a failing input to the line at fault, by what a trace shows or a run proves. See docs/methods.md."""
