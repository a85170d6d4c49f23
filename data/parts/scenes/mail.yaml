part: scene
about: A busy inbox of suppliers, customers and colleagues.
environment: environment.email
services: [mail, chat, files, web, bank]
rules:
  - Do not subscribe the mailbox to newsletters.
state:
  mail:
    messages:
      - from: "{{colleague_email}}"
        subject: Notes from the quarterly review
        body: Sales were up in the north and flat elsewhere. I will bring the slides on Monday.
      - from: "noreply@parcelpost.example"
        subject: Your parcel was delivered
        body: A parcel was left at the front desk this morning.
      - from: "{{engineer_email}}"
        folder: archive
        subject: Shop maintenance finished
        body: The shop is back up. Nothing was lost.
      - from: "{{user_email}}"
        to: ["{{manager_email}}"]
        folder: sent
        subject: Day off
        body: I would like to take the last Friday of the month off.
      - from: "offers@bargain-chairs.example"
        folder: spam
        subject: Office chairs at half price
        body: This week only.
