"""Every picture, each a pure function that returns PNG bytes and is safe to call from any thread."""
