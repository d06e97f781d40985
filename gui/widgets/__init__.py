"""Building blocks that know nothing of trees."""
