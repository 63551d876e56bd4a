"""What the page shows at each address, as markup."""
