"""Build and run other people's programs within limits. This is no sandbox."""
