"""The API's root, and the routes that span apps."""
