"""The count from which each play changes, worked out by the analyzer."""
