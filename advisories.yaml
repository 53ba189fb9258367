# Curated advisories, published with the feed. docs/feed-operations.md gives the format.
schema: 1
advisories: []
