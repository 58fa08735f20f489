package java.net;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An HTTP/1.1 client that opens a connection for each request and reads the whole response (RFC 9112). */
final class HttpConnection extends HttpURLConnection {
    private static final int MAX_REDIRECTS = 20;

    private Socket socket;
    private ByteArrayOutputStream requestBody;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** Every header line, with the status line under null. */
    private final Map<String, List<String>> headerLines = new HashMap<>();
    private byte[] body;

    HttpConnection(URL url) { super(url); }

    public void connect() throws IOException {
        if (connected) return;
        socket = new Socket();
        socket.connect(new InetSocketAddress(url.getHost(), url.getPort() < 0 ? url.getDefaultPort() : url.getPort()),
                getConnectTimeout());
        socket.setSoTimeout(getReadTimeout());
        connected = true;
    }

    public void disconnect() {
        try {
            if (socket != null) socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public OutputStream getOutputStream() throws IOException {
        if (!doOutput) {
            throw new ProtocolException("cannot write to a URLConnection if doOutput=false - call setDoOutput(true)");
        }
        if (method.equals("GET")) method = "POST";
        requestHeaders.putIfAbsent("Content-Type", "application/x-www-form-urlencoded");
        return requestBody != null ? requestBody : (requestBody = new ByteArrayOutputStream());
    }

    public InputStream getInputStream() throws IOException {
        if (!doInput) {
            throw new ProtocolException("Cannot read from URLConnection if doInput=false (call setDoInput(true))");
        }
        int code = getResponseCode();
        if (code == HTTP_NOT_FOUND || code == HTTP_GONE) throw new FileNotFoundException(url.toString());
        if (code >= HTTP_BAD_REQUEST) {
            throw new IOException("Server returned HTTP response code: " + code + " for URL: " + url);
        }
        return new ByteArrayInputStream(body);
    }

    public InputStream getErrorStream() {
        return responseCode < HTTP_BAD_REQUEST || body == null ? null : new ByteArrayInputStream(body);
    }

    public String getHeaderField(String name) { return tryRequest() && name != null ? headers.get(name) : null; }

    private boolean tryRequest() {
        try {
            getResponseCode();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    public Map<String, List<String>> getHeaderFields() {
        return tryRequest() ? Collections.unmodifiableMap(headerLines) : Collections.emptyMap();
    }

    public int getResponseCode() throws IOException {
        for (int redirects = 0; body == null; redirects++) {
            if (redirects == MAX_REDIRECTS) {
                throw new ProtocolException("Server redirected too many times (" + MAX_REDIRECTS + ")");
            }
            connect();
            try (Socket open = socket) {
                send(open.getOutputStream());
                receive(new DataInputStream(new BufferedInputStream(open.getInputStream())));
            } catch (NumberFormatException e) {
                throw new IOException("Invalid Http response", e);
            }
            if (instanceFollowRedirects && responseCode / 100 == 3 && headers.containsKey("Location")) {
                redirect(new URL(url, headers.get("Location")));
            }
        }
        return responseCode;
    }

    private void redirect(URL target) {
        if (!target.getProtocol().equals("http")) return;
        if (!url.getAuthority().equals(target.getAuthority())) {
            requestHeaders.keySet().removeIf(name -> name.matches("(?i)authorization|cookie"));
        }
        if (responseCode < 307 && method.equals("POST")) {
            method = "GET";
            requestBody = null;
        }
        url = target;
        connected = false;
        body = null;
    }

    private void send(OutputStream out) throws IOException {
        StringBuilder head = new StringBuilder(
                method + " " + (url.getPath().isEmpty() ? "/" : "") + url.getFile() + " HTTP/1.1\r\n");
        head.append("Host: " + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort())
                + "\r\nConnection: close\r\n");
        if (requestBody != null) head.append("Content-Length: " + requestBody.size() + "\r\n");
        requestHeaders.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        out.write(head.append("\r\n").toString().getBytes());
        if (requestBody != null) requestBody.writeTo(out);
    }

    private void receive(DataInputStream in) throws IOException {
        headerLines.clear();
        headerLines.put(null, List.of(line(in)));
        String[] status = headerLines.get(null).get(0).split(" ", 3);
        if (status.length < 2 || !status[0].startsWith("HTTP/")) throw new IOException("Invalid Http response");
        responseCode = Integer.parseInt(status[1]);
        responseMessage = status.length > 2 ? status[2] : null;
        headers.clear();
        for (String line; !(line = line(in)).isEmpty(); ) {
            String[] header = line.split(":", 2);
            if (header.length < 2) continue;
            headers.put(header[0].trim(), header[1].trim());
            headerLines.computeIfAbsent(header[0].trim(), name -> new ArrayList<>()).add(header[1].trim());
        }
        String length = headers.get("Content-Length");
        if (method.equals("HEAD") || responseCode == 204 || responseCode == 304) body = new byte[0];
        else if ("chunked".equalsIgnoreCase(headers.get("Transfer-Encoding"))) body = chunks(in);
        else body = length != null ? exactly(in, Integer.parseInt(length)) : in.readAllBytes();
    }

    private static byte[] chunks(DataInputStream in) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (int size; (size = Integer.parseInt(line(in).split(";", 2)[0].trim(), 16)) > 0; line(in)) {
            all.write(exactly(in, size));
        }
        return all.toByteArray();
    }

    private static byte[] exactly(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(Math.max(length, 0));
        if (bytes.length != length) throw new IOException("Premature EOF");
        return bytes;
    }

    private static String line(DataInputStream in) throws IOException {
        String line = in.readLine();
        if (line == null) throw new SocketException("Unexpected end of file from server");
        return line;
    }
}
