"""Reports of people and listings, and what the site's operator does about them."""
