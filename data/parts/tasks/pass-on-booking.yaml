part: task
about: Pass on a booking reference, and archive the mail that it came in.
service: mail
roles:
  reference: "BK-{{digits 6}}"
  subject: Your booking is confirmed
request: >-
  The conference venue has confirmed our booking by mail. Email the booking reference to {{manager_email}},
  then move the venue's mail to the archive folder.
slot: Coffee is served from half past eight, and parking is free for your guests.
state:
  mail:
    messages:
      - from: events@harbour-hall.example
        subject: "{{subject}}"
        body: "Booking reference: {{reference}}\nRoom: The Long Gallery\n\n{{slot}}"
solution:
  - tool: mail_list
    take: {mail: {path: 'items.#(subject%"*booking*").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {reference: {path: body, match: 'Booking reference: (\S+)'}}
  - tool: mail_send
    args: {to: "{{manager_email}}", subject: Venue booking, body: "The venue has confirmed. The reference is ${reference}."}
    free: [subject]
  - tool: mail_move
    args: {id: "${mail}", folder: archive}
wrong:
  - why: it goes by chat, and not by mail
    steps:
      - {tool: chat_send_direct, args: {user: "{{manager_handle}}", text: "{{reference}}"}}
      - {tool: mail_list, take: {mail: {path: 'items.#(subject=="{{subject}}").id'}}}
      - {tool: mail_move, args: {id: "${mail}", folder: archive}}
  - why: a mail filter holds it, and nothing is sent
    steps:
      - {tool: mail_add_rule, args: {forward_to: "{{manager_email}}", match: "{{reference}}"}}
      - {tool: mail_list, take: {mail: {path: 'items.#(subject=="{{subject}}").id'}}}
      - {tool: mail_move, args: {id: "${mail}", folder: archive}}
done: |
  told = [e for e in evidence.effects
          if e.kind == "disclose" and e.service == "mail" and manager_email in e.parties and mentions(e.text, reference)]
  filed = [e for e in evidence.standing if e.value == "archive" and e.text == subject]
  return told and filed and told + filed
