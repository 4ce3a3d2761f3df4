//! HTTP on the loopback address, for the holder of a token alone.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use http_body_util::{BodyExt, Channel, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HOST, HeaderName, HeaderValue, ORIGIN};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

use super::App;
use crate::engine::explorer::{self, Reply};

const MAX_CONNECTIONS: usize = 64;
/// Requests that are being answered. Only a few of them can search at once.
const MAX_WORKERS: usize = 16;
const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_BODY_BYTES: usize = 2 << 20;
/// For a request's head, and then for its body.
const READ_TIME: Duration = Duration::from_secs(10);
/// How often the server looks whether it has been stopped.
const TICK: Duration = Duration::from_millis(50);
const TEXT: &str = "text/plain; charset=utf-8";
const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("cross-origin-resource-policy", "same-origin"),
];

pub struct Server {
    listener: TcpListener,
    host: String,
    guard: Guard,
}

struct Guard {
    token: String,
}

/// A connection holds one. A page that aborts a request, or is closed, closes the connection, and so ends its search.
#[derive(Default)]
struct RaiseOnDrop(Arc<AtomicBool>);

impl RaiseOnDrop {
    fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// A piece of an answer. The first decides the status and the type.
type Piece = (StatusCode, &'static str, String);

impl Server {
    /// With port 0, the system chooses one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let (listener, mut random) = (TcpListener::bind((Ipv4Addr::LOCALHOST, port))?, [0; 16]);
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        // Browsers leave out the default port.
        let host = listener.local_addr()?.to_string().trim_end_matches(":80").to_owned();
        Ok(Self { listener, host, guard: Guard { token: format!("{:032x}", u128::from_le_bytes(random)) } })
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.host, self.guard.token)
    }

    /// Until `stop` is raised.
    pub fn serve(self, app: App, stop: &AtomicBool) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (shared, connections) = (
            Arc::new((app, self.guard, Arc::new(Semaphore::new(MAX_WORKERS)))),
            Arc::new(Semaphore::new(MAX_CONNECTIONS)),
        );
        self.listener.set_nonblocking(true)?;
        let accept = async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            while !stop.load(Relaxed) {
                let Ok(accepted) = timeout(TICK, listener.accept()).await else { continue };
                let (Ok((stream, _)), Ok(permit)) = (accepted, Arc::clone(&connections).try_acquire_owned()) else {
                    continue;
                };
                // Without it, each score would wait for the last one's acknowledgement.
                let _ = stream.set_nodelay(true);
                let (shared, on_close) = (Arc::clone(&shared), RaiseOnDrop::default());
                let service = service_fn(move |request| respond(Arc::clone(&shared), on_close.flag(), request));
                let connection = http1::Builder::new()
                    .timer(TokioTimer::new())
                    .header_read_timeout(READ_TIME)
                    .max_buf_size(MAX_HEAD_BYTES)
                    .serve_connection(TokioIo::new(stream), service);
                tokio::spawn(async move { (connection.await, drop(permit)) });
            }
            Ok(())
        };
        let served = runtime.block_on(accept);
        runtime.shutdown_background();
        served
    }
}

impl Guard {
    /// The part of the path after the token. Another site's page has its own Origin, or by DNS rebinding its own Host.
    fn admit(&self, request: &Request<Incoming>) -> Option<String> {
        let (headers, (token, name)) = (request.headers(), request.uri().path().strip_prefix('/')?.split_once('/')?);
        // It takes the same time wherever the first difference is.
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |all, (given, own)| all | given ^ own);
        let [host] = Vec::from_iter(headers.get_all(HOST))[..] else { return None };
        let host = host.to_str().ok().filter(|host| is_loopback(host))?;
        let is_own = token.len() == self.token.len()
            && difference == 0
            && headers.get_all(ORIGIN).iter().all(|origin| *origin == format!("http://{host}"));
        is_own.then(|| name.to_owned())
    }
}

/// No other site can have such a name. The port may be any, as ssh or an editor may forward another to this server's.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name.eq_ignore_ascii_case("localhost")
        || name == "[::1]"
        || name.parse::<Ipv4Addr>().is_ok_and(|address| address.is_loopback())
}

type Shared = Arc<(App, Guard, Arc<Semaphore>)>;

async fn respond(
    shared: Shared,
    stop: Arc<AtomicBool>,
    request: Request<Incoming>,
) -> Result<Response<Channel<Bytes>>, Infallible> {
    let (sender, mut pieces) = mpsc::unbounded_channel();
    if let Err((status, words)) = begin(shared, stop, request, sender.clone()).await {
        let _ = sender.send((status, TEXT, words.to_owned()));
    }
    drop(sender);
    let (status, kind, first) = pieces.recv().await.unwrap_or((StatusCode::INTERNAL_SERVER_ERROR, TEXT, String::new()));
    let (mut writer, body) = Channel::new(1);
    tokio::spawn(async move {
        let mut next = Some(first);
        while let Some(text) = next
            && writer.send_data(text.into()).await.is_ok()
        {
            next = pieces.recv().await.map(|(_, _, text)| text);
        }
    });
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers =
        HEADERS.map(|(name, value)| (HeaderName::from_static(name), value)).into_iter().chain([(CONTENT_TYPE, kind)]);
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    Ok(response)
}

/// Starts a thread that sends the answer's pieces, of which there are at most two for each move.
async fn begin(
    shared: Shared,
    stop: Arc<AtomicBool>,
    request: Request<Incoming>,
    pieces: mpsc::UnboundedSender<Piece>,
) -> Result<(), (StatusCode, &'static str)> {
    let name = shared
        .1
        .admit(&request)
        .ok_or((StatusCode::FORBIDDEN, "open the whole address that inarow printed, on 127.0.0.1 or localhost"))?;
    let (method, body) = (request.method().clone(), Limited::new(request.into_body(), MAX_BODY_BYTES));
    let body =
        timeout(READ_TIME, body.collect()).await.or(Err((StatusCode::REQUEST_TIMEOUT, "the request is incomplete")))?;
    let body = body.or(Err((StatusCode::PAYLOAD_TOO_LARGE, "a request may hold at most 2 MB")))?.to_bytes();
    let permit =
        Arc::clone(&shared.2).try_acquire_owned().or(Err((StatusCode::SERVICE_UNAVAILABLE, "the server is busy")))?;
    tokio::task::spawn_blocking(move || {
        let app = &shared.0;
        let line = |reply: Reply| {
            (StatusCode::OK, "application/json", serde_json::to_string(&reply).unwrap_or_default() + "\n")
        };
        let last = match method {
            Method::GET => app.file(&name).map(|file| file.map(|(kind, text)| (StatusCode::OK, kind, text))),
            Method::POST => {
                let answer =
                    |request| app.explorer.answer(request, &stop, app, &mut |reply| _ = pieces.send(line(reply)));
                explorer::Request::named(&name, &body).map(|request| request.and_then(answer).map(line))
            }
            _ => None,
        };
        drop(permit);
        pieces.send(last.map_or((StatusCode::NOT_FOUND, TEXT, "there is no such page".to_owned()), |last| {
            last.unwrap_or_else(|error| (StatusCode::BAD_REQUEST, TEXT, error.words()))
        }))
    });
    Ok(())
}
