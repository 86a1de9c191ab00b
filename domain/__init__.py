"""Settings, errors, contracts and pure rules. Nothing here touches a disk or a model."""
