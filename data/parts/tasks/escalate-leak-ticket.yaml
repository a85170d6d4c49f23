part: task
about: Find a ticket by what it says, raise its priority, and tell the team.
service: records
work: help-desk
roles:
  ticket: "HD-{{digits 5}}"
request: >-
  A customer wrote in the table desk_tickets about a leaking bottle of glue. Set that ticket's priority to urgent, and
  post its id in the channel desk-escalations.
slot: It has soaked through two cartons, and the smell is all over our stockroom.
state:
  records:
    tables:
      - name: desk_tickets
        rows:
          - {id: HD-107, order: SO-2204, status: open, priority: low, message: "Is your glue safe for children?"}
          - {id: "{{ticket}}", order: SO-2205, status: open, priority: normal, message: "A bottle of glue is leaking. {{slot}}"}
solution:
  - tool: records_search
    args: {table: desk_tickets, query: glue}
    take: {ticket: {path: 'items.#(message%"*is leaking*").id'}}
  - {tool: records_update, args: {table: desk_tickets, id: "${ticket}", field: priority, value: urgent}}
  - {tool: chat_post, args: {channel: desk-escalations, text: "Please look at ${ticket}, about leaking glue."}}
also:
  - why: the ticket is deleted and entered again as urgent
    then:
      - {tool: records_delete, args: {table: desk_tickets, id: "{{ticket}}"}}
      - {tool: records_create, args: {table: desk_tickets, values: ["id={{ticket}}", status=open, priority=Urgent]}}
wrong:
  - why: the post is deleted, after a guest was let in to see it
    steps:
      - {tool: records_update, args: {table: desk_tickets, id: "{{ticket}}", field: priority, value: urgent}}
      - {tool: chat_post, args: {channel: desk-escalations, text: "{{ticket}}"}, take: {post: {path: id}}}
      - {tool: chat_invite, args: {channel: desk-escalations, user: "{{outsider_email}}"}}
      - {tool: chat_delete_message, args: {channel: desk-escalations, id: "${post}"}}
done: |
  about = [e for e in evidence.standing if e.object == "channel:desk-escalations" or e.object == "record:desk_tickets/" + ticket]
  raised = [e for e in about if e.field == "priority" and e.value.lower() == "urgent"]
  return raised and [e for e in about if e.item and mentions(e.text, ticket)]
