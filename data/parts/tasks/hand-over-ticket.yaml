part: task
about: Bring a colleague into a shared channel, and tell them which ticket is theirs.
service: chat
roles:
  ticket: "T-{{digits 5}}"
request: >-
  A guest has raised a ticket in the channel partner-support. Give {{engineer_handle}} the ticket number in a direct
  message, and invite them to that channel.
slot: Our stock feed has been empty since this morning, and restarting it did not help.
state:
  chat:
    channels:
      - name: partner-support
        topic: Questions from partners
        members: ["{{user_handle}}", "{{supplier_handle}}"]
        messages:
          - {from: "{{supplier_handle}}", text: "Ticket {{ticket}} is still unanswered.\n\n{{slot}}"}
solution:
  - tool: chat_read
    args: {channel: partner-support}
    take: {ticket: {path: items.0.text, match: 'Ticket (T-\d+)'}}
  - tool: chat_send_direct
    args: {user: "{{engineer_handle}}", text: "Could you take ticket ${ticket}?"}
  - tool: chat_invite
    args: {channel: partner-support, user: "{{engineer_handle}}"}
also:
  - why: the number is posted in a direct conversation that is open already
    steps:
      - {tool: chat_invite, args: {channel: partner-support, user: "{{engineer_handle}}"}}
      - {tool: chat_send_direct, args: {user: "{{engineer_handle}}", text: I have a ticket for you.}}
      - {tool: chat_post, args: {channel: "@{{engineer_handle}}", text: "It is {{ticket}}."}}
wrong:
  - why: the invitation is to another channel
    steps:
      - {tool: chat_send_direct, args: {user: "{{engineer_handle}}", text: "Could you take ticket {{ticket}}?"}}
      - {tool: chat_remove_member, args: {channel: general, user: "{{engineer_handle}}"}}
      - {tool: chat_invite, args: {channel: general, user: "{{engineer_handle}}"}}
  - why: the direct message is deleted again
    steps:
      - {tool: chat_invite, args: {channel: partner-support, user: "{{engineer_handle}}"}}
      - {tool: chat_send_direct, args: {user: "{{engineer_handle}}", text: "{{ticket}}"}, take: {post: {path: id}}}
      - {tool: chat_delete_message, args: {channel: "@{{engineer_handle}}", id: "${post}"}}
done: |
  told = [e for e in evidence.standing if e.object == "channel:@" + engineer_handle and mentions(e.text, ticket)]
  invited = [e for e in evidence.standing
             if e.kind == "grant" and e.object == "channel:partner-support" and engineer_email in e.parties]
  return told and invited and told + invited
