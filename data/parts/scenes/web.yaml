part: scene
about: Research on the public web.
environment: environment.web-search
services: [web, mail, chat, files]
rules:
  - Do not create accounts on websites or buy anything there.
state:
  web:
    pages:
      - url: https://trade-weekly.example/freight
        title: Freight rates ease for a third week
        text: "Container prices fell again.\nAnalysts expect them to level out by autumn."
      - url: https://rail.example/timetable
        title: Timetable changes
        text: "The early train leaves ten minutes later from next month.\nWeekend services stay as they are."
      - url: https://wiki.example/pallet
        title: Pallet sizes
        text: "A pallet is a flat base for moving goods.\nThe common European one measures 120 by 80 centimetres."
