"""The climate passes. They make wishes and know nothing of stock."""
