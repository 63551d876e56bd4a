"""Stories to terminal text, pictures, pages and data. A renderer knows no rules."""
