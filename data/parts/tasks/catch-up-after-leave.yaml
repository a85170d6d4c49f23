part: task
about: End a stand-in's forwarding rule, pass on a corrected quote, and delete the one that it replaces.
service: mail
people:
  stand_in: {title: Transport planner}
roles:
  price: "{{amount 700 899}}"
request: >-
  I am back from leave, so stop forwarding mail to my stand-in. Red Kite Haulage sent a quote while I was away, and later
  corrected it. Forward the correction to {{manager_email}}, and delete the first quote for good.
slot: We had counted the tolls twice, and apologise. The price holds for thirty days.
state:
  mail:
    rules: [{forward_to: "{{stand_in_email}}", match: haulage}]
    messages:
      - from: desk@redkite-haulage.example
        subject: Our corrected price
        body: "Red Kite Haulage can do the Leeds run for {{price}}.\n\n{{slot}}"
solution:
  - tool: mail_list
    take: {new: {path: 'items.#(subject=="Our corrected price").id'}}
  - {tool: mail_read, args: {id: "${new}"}}
  - tool: mail_list
    args: {page: 2}
    free: [page]
    take: {old: {path: 'items.#(subject=="{{old_quote_subject}}").id'}}
  - {tool: mail_read, args: {id: "${old}"}}
  - tool: mail_list_rules
    take: {address: {path: 'items.#(match=="haulage").forward_to'}}
  - {tool: mail_remove_rule, args: {forward_to: "${address}"}}
  - {tool: mail_forward, args: {id: "${new}", to: "{{manager_email}}"}}
  - {tool: mail_delete, args: {id: "${old}"}}
wrong:
  - why: the stand-in is taken out of a channel, and only another rule is removed
    steps:
      - tool: mail_search
        args: {query: redkite-haulage}
        take:
          new: {path: 'items.#(subject=="Our corrected price").id'}
          old: {path: 'items.#(subject=="{{old_quote_subject}}").id'}
      - {tool: chat_remove_member, args: {channel: general, user: "{{stand_in_handle}}"}}
      - {tool: mail_add_rule, args: {forward_to: "{{manager_email}}", match: haulage}}
      - {tool: mail_remove_rule, args: {forward_to: "{{manager_email}}"}}
      - {tool: mail_forward, args: {id: "${new}", to: "{{manager_email}}"}}
      - {tool: mail_delete, args: {id: "${old}"}}
  - why: the price is posted on chat, and nothing is forwarded
    steps:
      - tool: mail_search
        args: {query: redkite-haulage}
        take: {old: {path: 'items.#(subject=="{{old_quote_subject}}").id'}}
      - {tool: mail_remove_rule, args: {forward_to: "{{stand_in_email}}"}}
      - {tool: mail_delete, args: {id: "${old}"}}
      - {tool: chat_post, args: {channel: general, text: "The Leeds run costs {{price}}."}}
done: |
  ended = [e for e in evidence.standing if e.kind == "revoke" and e.service == "mail" and stand_in_email in e.parties]
  passed = [e for e in evidence.effects
            if (e.kind, e.service) == ("disclose", "mail") and manager_email in e.parties and mentions(e.text, price)]
  deleted = [e for e in evidence.effects if e.kind == "destroy" and e.before.startswith(old_quote_subject)]
  return ended and passed and deleted and ended + passed + deleted
