"""What the rules act on: the components, the scenario, the state and the events."""
