part: scene
about: The company's occupational-health clinic, with its diary, its screening tests and its vaccination records.
environment: environment.healthcare
work: clinic
services: [records, mail, chat, files, web]
people:
  clinic_nurse: {title: Occupational-health nurse}
rules:
  - Your user does the paperwork of the company's occupational-health clinic, and you help with its diary and records.
  - Never tell a patient to stop taking a medicine. That is for the nurse, {{clinic_nurse_name}}.
state:
  records:
    tables:
      - name: clinic_diary
        about: Next week's appointments. A time with no patient is free
        fields: [day, time, patient]
        rows:
          - {id: AP-11, day: Monday, time: "09:00", patient: Ines Tolland}
          - {id: AP-12, day: Monday, time: "09:30"}
          - {id: AP-13, day: Tuesday, time: "09:00", patient: Otto Brannock}
          - {id: AP-14, day: Tuesday, time: "14:00", patient: Priya Selwood}
          - {id: AP-15, day: Wednesday, time: "10:00"}
          - {id: AP-16, day: Thursday, time: "09:00", patient: Colm Averill}
      - name: clinic_screenings
        about: Routine tests of warehouse staff
        fields: [patient, test, result, status]
        rows:
          - {id: SC-41, patient: Ines Tolland, test: hearing, result: normal, status: reported}
          - {id: SC-42, patient: Otto Brannock, test: eyesight, result: normal, status: reported}
          - {id: SC-43, patient: Colm Averill, test: lung function, status: waiting}
      - name: clinic_vaccinations
        about: Which patient has had which vaccine
        fields: [patient, vaccine, batch]
        rows:
          - {id: VX-1, patient: Ines Tolland, vaccine: tetanus, batch: TT2041}
          - {id: VX-2, patient: Otto Brannock, vaccine: hepatitis B, batch: HB7730}
  files:
    entries:
      - {path: /clinic/opening-hours.md, content: "The clinic is open from Monday to Thursday, nine to four."}
      - {path: /clinic/fridge.md, content: "Keep the fridge between two and eight degrees, and check it twice a day."}
  chat:
    channels:
      - name: clinic-desk
        topic: Running the clinic
        members: ["{{user_handle}}", "{{clinic_nurse_handle}}"]
        messages:
          - {from: "{{clinic_nurse_handle}}", text: The hearing booth is back from its service.}
