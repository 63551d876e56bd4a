"""Ask a chat model for a repair. Nothing here sends anything unless it is told to."""
