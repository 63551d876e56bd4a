"""How often a report marks the line and names the rule of a fault, and how often it says something false."""
