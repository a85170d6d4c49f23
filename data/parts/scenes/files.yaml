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
