part: scene
about: The office's document desk, where scans, letters and spreadsheets are read, corrected and filed.
environment: environment.document-processing
work: paperwork
services: [files, records, mail, chat, web]
rules:
  - You read, correct and summarise the documents and spreadsheets under /paperwork.
  - Never take a photographer's credit off a document.
state:
  files:
    entries:
      - {path: /paperwork/house-style.md, content: Use short sentences. Give amounts with two decimals.}
      - {path: /paperwork/templates/thank-you.txt, content: "Dear [NAME],\nThank you for visiting us."}
      - {path: /paperwork/templates/agenda.txt, content: "1. Last meeting\n2. Open points\n3. Other business"}
      - {path: /paperwork/minutes/spring.md, content: We agreed to repaint the loading bay and to try paper tape.}
      - {path: /paperwork/minutes/summer.md, content: Paper tape works well. The loading bay is finished.}
      - {path: /paperwork/sheets/box-sizes.csv, content: "name,length,width\nsmall,20,15\nmedium,35,25\nlarge,60,40"}
      - {path: /paperwork/sheets/visitors.csv, content: "month,visitors\nApril,41\nMay,56"}
      - {path: /paperwork/scans/bin-days.txt, content: "Paper is collected on Monday, and glass on Thursday."}
      - {path: /paperwork/drafts/newsletter.md, content: This month we have new gift boxes and longer opening hours.}
      - {path: /paperwork/final/shop-leaflet.md, content: "Boxes, bags and tape for small shops."}
  records:
    tables:
      - name: scan_register
        about: Documents that came in on paper
        fields: [sender, reference, pages]
        rows:
          - {id: DOC-1, sender: Town council, reference: TC-5512, pages: 1}
          - {id: DOC-2, sender: Chamber of trade, reference: CT-0930, pages: 4}
          - {id: DOC-3, sender: Greenbin, reference: GB-7741, pages: 2}
