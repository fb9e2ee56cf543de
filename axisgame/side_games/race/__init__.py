"""The bomb race: workers, fuel, and building, testing and loading bombs."""
