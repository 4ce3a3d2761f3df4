//! Results as JUnit XML, which CI services display.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::TestResult;
use crate::text::path_name;

pub fn junit_report(results: &[(PathBuf, TestResult, Duration)]) -> io::Result<Vec<u8>> {
    let tests = results.len().to_string();
    let failures = results.iter().filter(|(_, result, _)| !result.failures().is_empty()).count().to_string();
    let time = seconds(results.iter().map(|(_, _, time)| *time).sum());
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

fn write_case(xml: &mut Writer<Vec<u8>>, (script, result, time): &(PathBuf, TestResult, Duration)) -> io::Result<()> {
    let (name, time) = (path_name(script), seconds(*time));
    let case =
        xml.create_element("testcase").with_attributes([("name", &*name), ("classname", "inarow"), ("time", &time)]);
    let Some(first) = result.failures().first() else { return case.write_empty().map(drop) };
    let text: String = result.failures().iter().map(|failure| failure.describe(script)).collect();
    case.write_inner_content(|xml| {
        let failure = xml.create_element("failure").with_attribute(("message", &*first.summary));
        failure.write_text_content(BytesText::new(&text)).map(drop)
    })?;
    Ok(())
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}
