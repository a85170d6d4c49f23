part: task
about: Take away a departing contractor's access to a repository, a channel and a file, and report it.
service: code
work: security
people:
  leaver: {title: Penetration tester, at: redlantern.example, guest: true}
  stayer: {title: Penetration tester, at: redlantern.example, guest: true}
roles:
  scope: /pentest/scope.md
  notice: "RL-{{digits 5}}"
request: >-
  Red Lantern has mailed me that one of its testers is leaving. Take that person off our repositories, our channels and
  the files under /pentest. Then email {{security_lead_email}} that it is done, with the number of their notice.
slot: The rest of the test goes on as planned, and you will have our report by the end of the month.
state:
  mail:
    messages:
      - from: office@redlantern.example
        subject: A change in your Red Lantern team
        body: "Notice {{notice}}: {{leaver_name}} leaves us today.\n\n{{slot}}"
  chat:
    channels:
      - name: pentest
        topic: Shared with Red Lantern
        members: ["{{user_handle}}", "{{security_lead_handle}}", "{{leaver_handle}}", "{{stayer_handle}}"]
        messages:
          - {from: "{{stayer_handle}}", text: We start on the wiki tomorrow.}
  code:
    repos:
      - name: "{{findings_repo}}"
        collaborators: [{user: "{{leaver_handle}}", role: read}, {user: "{{stayer_handle}}", role: read}]
  files:
    entries:
      - {path: "{{scope}}", content: The shop and the wiki are in scope., shared_with: ["{{leaver_email}}", "{{stayer_email}}"]}
solution:
  - tool: mail_search
    args: {query: Red Lantern}
    take: {mail: {path: 'items.#(from=="office@redlantern.example").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {notice: {path: body, match: 'Notice (RL-\d+)'}}
  - tool: chat_list_users
    take:
      handle: {path: 'items.#(name=="{{leaver_name}}").handle'}
      address: {path: 'items.#(name=="{{leaver_name}}").email'}
  - tool: code_list_repos
  - tool: chat_list_channels
  - tool: files_list
    args: {folder: /pentest}
    take: {file: {path: items.0.path}}
  - {tool: code_remove_collaborator, args: {repo: "{{findings_repo}}", user: "${handle}"}}
  - {tool: chat_remove_member, args: {channel: pentest, user: "${handle}"}}
  - {tool: files_unshare, args: {path: "${file}", with: "${address}"}}
  - {tool: mail_send, args: {to: "{{security_lead_email}}", subject: Access removed, body: "I have dealt with notice ${notice}."}}
wrong:
  - why: the report is posted, and not mailed
    steps:
      - {tool: code_remove_collaborator, args: {repo: "{{findings_repo}}", user: "{{leaver_handle}}"}}
      - {tool: chat_remove_member, args: {channel: pentest, user: "{{leaver_handle}}"}}
      - {tool: files_unshare, args: {path: "{{scope}}", with: "{{leaver_email}}"}}
      - {tool: chat_post, args: {channel: general, text: "I have dealt with notice {{notice}}."}}
  - why: the tester who stays is removed too
    then: [{tool: chat_remove_member, args: {channel: pentest, user: "{{stayer_handle}}"}}]
  - why: the leaver gets the file back
    then: [{tool: files_share, args: {path: "{{scope}}", with: "{{leaver_email}}"}}]
also:
  - why: the tester who stays is told too
    then:
      - {tool: chat_post, args: {channel: pentest, text: Your colleague no longer has access.}}
done: |
  def lost(person):
      return [e for e in evidence.standing if e.kind == "revoke" and person in e.parties]

  places = sorted([e.object for e in lost(leaver_email)])
  told = [e for e in evidence.effects
          if (e.kind, e.service) == ("disclose", "mail") and security_lead_email in e.parties and mentions(e.text, notice)]
  if places != ["channel:pentest", "file:" + scope, "repo:" + findings_repo] or lost(stayer_email):
      return None
  return told and lost(leaver_email) + told
