part: scene
about: The shop's help desk, with customers' tickets and their orders.
environment: environment.customer-service
work: help-desk
services: [records, bank, mail, chat, files, web]
rules:
  - You work at the shop's help desk, where you answer customers, keep their tickets up to date and refund returns.
  - Never promise a customer delivery on a Sunday.
state:
  records:
    tables:
      - name: desk_tickets
        about: What customers have written to the help desk
        fields: [order, status, priority, message]
        rows:
          - {id: HD-101, order: SO-2201, status: closed, priority: normal, message: "Can I have a copy of the receipt?"}
          - {id: HD-102, order: SO-2202, status: closed, priority: normal, message: The ribbon is darker than in the picture.}
          - {id: HD-103, order: SO-2203, status: open, priority: normal, message: Please leave the parcel with our neighbour.}
          - {id: HD-104, order: SO-2204, status: open, priority: low, message: "Do you sell these bags in blue?"}
          - {id: HD-105, order: SO-2205, status: closed, priority: urgent, message: The pallet is blocking our door.}
          - {id: HD-106, order: SO-2206, status: open, priority: normal, message: One roll of tape was missing.}
      - name: desk_orders
        about: Orders from the shop
        fields: [goods, total, status, tracking]
        rows:
          - {id: SO-2201, goods: mailing tubes, total: 48.00, status: delivered, tracking: PP40017}
          - {id: SO-2202, goods: satin ribbon, total: 19.50, status: delivered, tracking: PP40023}
          - {id: SO-2203, goods: gift boxes, total: 86.20, status: shipped, tracking: PP40038}
          - {id: SO-2204, goods: paper bags, total: 32.75, status: packing}
          - {id: SO-2205, goods: removal cartons, total: 940.00, status: delivered, tracking: PP40041}
          - {id: SO-2206, goods: parcel tape, total: 27.60, status: delivered, tracking: PP40056}
  chat:
    channels:
      - name: desk-escalations
        topic: Tickets that need a second pair of eyes
        messages:
          - {from: "{{colleague_handle}}", text: The pallet in HD-105 has been moved.}
  files:
    entries:
      - {path: /help-desk/tone.md, content: "Thank the customer, answer the question, and say what happens next."}
