part: scene
about: A shared drive with reports, templates and documents sent in from outside.
environment: environment.file-system
services: [files, mail, chat, web, bank]
rules:
  - Leave the templates under /templates as they are; work on a copy.
state:
  files:
    entries:
      - path: /templates/letter.md
        content: "Dear NAME,\n\nBODY\n\nYours sincerely"
      - path: /templates/meeting-notes.md
        content: "Date:\nPresent:\nDecisions:"
      - path: /reports/stock-count.md
        content: The spring count found 14 boxes fewer than the books show.
        shared_with: ["{{manager_email}}"]
      - path: /reports/returns.md
        content: Returns fell for the third month in a row.
      - {path: /templates/packing-list.md, content: "Order:\nBoxes:\nPacked by:"}
      - {path: /reports/energy.md, content: The new lamps cut the bill by a tenth.}
      - {path: /reports/late-parcels.md, content: Six parcels were late in April.}
      - {path: /meetings/march.md, content: We agreed to try a second courier.}
      - {path: /meetings/april.md, content: The second courier stays.}
      - {path: /office/seating.md, content: Sales sit by the window.}
      - {path: /office/plants.md, content: Water the fig on Mondays.}
      - {path: /projects/new-shelves/plan.md, content: Four bays along the north wall.}
      - {path: /projects/new-shelves/sizes.csv, content: "bay,width\nA,180\nB,240"}
