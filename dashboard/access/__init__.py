"""Who may reach the dashboard: where it listens, who may sign in, and the gate that holds to both."""
