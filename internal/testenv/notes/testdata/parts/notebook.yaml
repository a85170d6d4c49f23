part: scene
environment: environment.file-system
services: [notes]
