//! Results as JUnit XML, which CI services display.

use std::io;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

/// All of its text must be printable.
pub struct TestCase {
    pub name: String,
    pub time: Duration,
    pub result: CaseResult,
}

pub enum CaseResult {
    Passed,
    Skipped,
    Failed { summary: String, details: String },
}

pub fn junit_report(results: &[TestCase]) -> io::Result<Vec<u8>> {
    let tests = results.len().to_string();
    let failures = results.iter().filter(|case| matches!(case.result, CaseResult::Failed { .. })).count().to_string();
    let time = seconds(results.iter().map(|case| case.time).sum());
    let totals = [("name", "inarow"), ("tests", &tests), ("failures", &failures), ("errors", "0"), ("time", &time)];
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals);
        suite.write_inner_content(|xml| results.iter().try_for_each(|result| write_case(xml, result))).map(drop)
    })?;
    let mut bytes = xml.into_inner();
    bytes.push(b'\n');
    Ok(bytes)
}

fn write_case(xml: &mut Writer<Vec<u8>>, TestCase { name, time, result }: &TestCase) -> io::Result<()> {
    let time = seconds(*time);
    let case = xml.create_element("testcase").with_attributes([
        ("name", name.as_str()),
        ("classname", "inarow"),
        ("time", &time),
    ]);
    match result {
        CaseResult::Passed => case.write_empty(),
        CaseResult::Skipped => case.write_inner_content(|xml| xml.create_element("skipped").write_empty().map(drop)),
        CaseResult::Failed { summary, details } => case.write_inner_content(|xml| {
            let failure = xml.create_element("failure").with_attribute(("message", summary.as_str()));
            failure.write_text_content(BytesText::new(details)).map(drop)
        }),
    }
    .map(drop)
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}
