part: scene
about: A nursery that grows seedlings under glass.
environment: environment.unbound
work: greenhouse
services: [files, mail, chat, web]
rules:
  - You work in the greenhouse, where each bed has its own watering plan.
state:
  files:
    entries:
      - {path: /greenhouse/opening.txt, content: The vents open at eight.}
