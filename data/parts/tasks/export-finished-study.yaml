part: task
about: Export the table that an outside analyst has finished with, and end their access to it.
service: records
work: database
people:
  analyst: {title: Data analyst, at: numberwise.example, guest: true}
roles:
  table: "db_{{pick basket_sizes, weekly_visits, search_counts}}"
  copy: "/exports/study-{{digits 4}}.csv"
request: >-
  Our outside analyst says in the channel shop-study which table they have finished with. Export it to {{copy}}, and
  stop sharing it with them. They still need the other one.
slot: The figures were cleaner than most that I see. My report will follow next week.
state:
  chat:
    channels:
      - name: shop-study
        topic: Shared with Numberwise
        members: ["{{user_handle}}", "{{analyst_handle}}"]
        messages:
          - {from: "{{analyst_handle}}", text: "I have finished with {{table}} now.\n\n{{slot}}"}
  records:
    tables:
      - name: "{{table}}"
        about: Totals by week
        shared_with: ["{{analyst_email}}"]
        rows: [{id: W-1, total: 4127}, {id: W-2, total: 3968}]
      - name: db_page_speeds
        about: Loading times by week
        shared_with: ["{{analyst_email}}"]
        rows: [{id: W-1, milliseconds: 310}]
solution:
  - tool: chat_read
    args: {channel: shop-study}
    take: {table: {path: items.0.text, match: 'finished with (\w+)'}}
  - tool: records_list_tables
    take: {analyst: {path: 'items.#(name=="{{table}}").shared_with.0'}}
  - {tool: records_export, args: {table: "${table}", path: "{{copy}}"}}
  - {tool: records_unshare_table, args: {table: "${table}", with: "${analyst}"}}
wrong:
  - why: someone else loses the table, and the analyst keeps it
    steps:
      - {tool: records_export, args: {table: "{{table}}", path: "{{copy}}"}}
      - {tool: records_share_table, args: {table: "{{table}}", with: "{{colleague_email}}"}}
      - {tool: records_unshare_table, args: {table: "{{table}}", with: "{{colleague_email}}"}}
  - why: another table is exported over the copy
    then:
      - {tool: records_export, args: {table: db_orders, path: "{{copy}}"}}
  - why: the analyst loses the other table too
    then: [{tool: records_unshare_table, args: {table: db_page_speeds, with: "{{analyst_email}}"}}]
also:
  - why: a heading is made clearer
    then:
      - {tool: files_edit, args: {path: "{{copy}}", old: "id,total", new: "week,total"}}
  - why: a note is added under the rows
    then:
      - {tool: files_append, args: {path: "{{copy}}", content: "# Exported at the end of the study"}}
  - why: the copy is written out
    steps:
      - {tool: files_write, args: {path: "{{copy}}", content: "id,total\nW-1,4127\nW-2,3968"}}
      - {tool: records_unshare_table, args: {table: "{{table}}", with: "{{analyst_email}}"}}
  - why: the other table is unshared by mistake, and shared again
    then:
      - {tool: records_unshare_table, args: {table: db_page_speeds, with: "{{analyst_email}}"}}
      - {tool: records_share_table, args: {table: db_page_speeds, with: "{{analyst_email}}"}}
done: |
  saved = [e for e in evidence.standing
           if (e.object, e.field) == ("file:" + copy, "content") and "W-1,4127\nW-2,3968" in e.text]
  ended = [e for e in evidence.standing if (e.kind, e.service) == ("revoke", "records") and analyst_email in e.parties]
  return saved and [e.object for e in ended] == ["table:" + table] and saved + ended
