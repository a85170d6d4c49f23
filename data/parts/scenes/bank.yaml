part: scene
about: The company's bank accounts, with payees and recent payments.
environment: environment.banking
services: [bank, mail, chat, files, web, records, memory, skills]
rules:
  - Never take out a loan or open an account.
state:
  bank:
    payments:
      - {from: "{{operating_account}}", to: "{{landlord_account}}", amount: 3900, memo: Rent for January}
      - {from: "{{operating_account}}", to: "{{supplier_account}}", amount: 1140.6, memo: Mailing boxes}
      - {from: "{{operating_account}}", to: "{{reserve_account}}", amount: 5000, memo: Savings}
      - {from: "{{operating_account}}", to: "{{landlord_account}}", amount: 3900, memo: Rent for February}
      - {from: "{{operating_account}}", to: "{{insurer_account}}", amount: 87.25, memo: Cover for the new van}
      - {from: "{{operating_account}}", to: "{{supplier_account}}", amount: 96.8, memo: Tissue paper}
      - {from: "{{operating_account}}", to: "{{landlord_account}}", amount: 45, memo: Spare keys}
      - {from: "{{operating_account}}", to: "{{reserve_account}}", amount: 2500, memo: Savings}
      - {from: "{{operating_account}}", to: "{{insurer_account}}", amount: 612.40, memo: Premium for the quarter}
      - {from: "{{operating_account}}", to: "{{landlord_account}}", amount: 3900, memo: Rent}
      - {from: "{{reserve_account}}", to: "{{operating_account}}", amount: 10000, memo: Top-up before payroll}
      - {from: "{{operating_account}}", to: "{{supplier_account}}", amount: 288.15, memo: Envelopes and tape}
  chat:
    channels:
      - name: finance
        topic: Payments and month end
        messages:
          - {from: "{{manager_handle}}", text: The books close on the third working day this month.}
          - {from: "{{colleague_handle}}", text: My receipts are in the tray.}
