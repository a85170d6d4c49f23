part: scene
about: A busy inbox of suppliers, customers and colleagues.
environment: environment.email
services: [mail, chat, files, web, bank]
roles:
  old_quote_subject: Quote for the Leeds run # so old that it is on the second page of the inbox
rules:
  - Do not subscribe the mailbox to newsletters.
state:
  mail:
    messages:
      - {from: desk@redkite-haulage.example, subject: "{{old_quote_subject}}", body: We can do the haulage for 940.00.}
      - {from: "{{manager_email}}", subject: Desk moves, body: We swap sides of the room in May.}
      - {from: office@quayside.example, subject: Window cleaning, body: The cleaners come on Tuesday.}
      - {from: "{{colleague_email}}", subject: Sample boxes, body: I took the last three.}
      - {from: hello@beanpost.example, subject: Your coffee is on its way, body: Two bags left us today.}
      - {from: "{{engineer_email}}", subject: Slow search, body: It should be quicker now.}
      - {from: "{{security_lead_email}}", subject: Fire drill, body: We meet by the bicycle shed.}
      - {from: news@trade-weekly.example, subject: Pulp prices hold, body: Mills expect a calm summer.}
      - {from: "{{manager_email}}", subject: Welcome back, body: Come and see me when you have a minute.}
      - {from: service@liftwell.example, subject: Lift inspection, body: No faults were found.}
      - {from: "{{colleague_email}}", subject: Cake in the kitchen, body: It is lemon.}
      - {from: events@town-chamber.example, subject: Breakfast for members, body: The next is on the ninth.}
      - {from: "{{engineer_email}}", subject: New product photos, body: They go up tonight.}
      - {from: meters@brightgrid.example, subject: Meter reading received, body: Thank you.}
      - {from: "{{manager_email}}", subject: Agenda for Monday, body: Stock levels and the summer rota.}
      - {from: "{{colleague_email}}", subject: Car share, body: I have two free seats on Thursday.}
      - {from: help@printfix.example, subject: Printer repaired, body: We changed a roller.}
      - {from: "{{security_lead_email}}", subject: Visitor badges, body: Please hand them back at the desk.}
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
