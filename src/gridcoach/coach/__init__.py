"""Judge, hunt, shrink, diagnose and export, for any puzzle."""
