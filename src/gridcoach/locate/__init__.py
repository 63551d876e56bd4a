"""From recordings of a wrong program to what can be shown of its fault."""
