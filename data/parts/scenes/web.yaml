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
      - {url: "https://wiki.example/cardboard", title: Corrugated cardboard, text: A fluted sheet is glued between two flat ones.}
      - {url: "https://wiki.example/forklift", title: Forklift trucks, text: Most lift between one and five tonnes.}
      - {url: "https://trade-weekly.example/pulp", title: Pulp mills report a calm quarter, text: Output was level with last year.}
      - {url: "https://trade-weekly.example/ports", title: Two ports open for longer, text: Gates now close at ten at night.}
      - {url: "https://town-news.example/bridge", title: Mill Bridge shuts for repairs, text: Lorries must use the ring road until June.}
      - {url: "https://town-news.example/market", title: The market moves indoors, text: Stalls reopen in the old corn hall.}
      - {url: "https://office-tips.example/chairs", title: How to set up a chair, text: Keep your feet flat and your elbows level.}
      - {url: "https://recycling.example/tape", title: Can taped boxes be recycled, text: Yes. The tape is screened out at the mill.}
      - {url: "https://holidays.example/calendar", title: Public holidays this year, text: There are eight. Two fall in May.}
