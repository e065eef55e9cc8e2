package kachime.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** The page, its libraries and the language reference, all from the class path. */
final class Assets {
    private static final String ACE = "/META-INF/resources/webjars/ace-builds/1.41.0/";
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/";
    private static final String PAGE = "/kachime/web/page/";
    private static final Pattern FILE_NAME = Pattern.compile("[\\w-]+(\\.[a-z]+)+");

    private Assets() {}

    static void addTo(RoutesConfig routes) {
        routes.get("/", request -> send(request, PAGE, "index.html"));
        routes.get("/reference", Assets::reference);
        addFolder(routes, "/page/", PAGE);
        addFolder(routes, "/ace/", ACE + "src-min-noconflict/");
        addFolder(routes, "/ace/css/", ACE + "css/");
        addFolder(routes, "/echarts/", ECHARTS + "dist/");
    }

    private static void addFolder(RoutesConfig routes, String path, String folder) {
        routes.get(path + "{file}", request -> send(request, folder, request.pathParam("file")));
    }

    private static void send(Context request, String folder, String file) {
        InputStream in = FILE_NAME.matcher(file).matches() ? Assets.class.getResourceAsStream(folder + file) : null;
        if (in == null) {
            Api.send(request, Api.notFound("such file", ""));
            return;
        }
        String type = ContentType.mimeTypeByExtension(file.substring(file.lastIndexOf('.') + 1));
        request.contentType(type == null ? "application/octet-stream" : type)
                .header("Cache-Control", "no-cache")
                .result(in);
    }

    private static void reference(Context request) throws IOException {
        try (InputStream in = Assets.class.getResourceAsStream("/kachime/docs/language.md")) {
            if (in == null) {
                throw new IOException("the package has no docs/language.md");
            }
            List<Extension> tables = List.of(TablesExtension.create());
            Parser parser = Parser.builder().extensions(tables).build();
            HtmlRenderer html =
                    HtmlRenderer.builder().extensions(tables).escapeHtml(true).build();
            request.contentType("text/html; charset=utf-8")
                    .result(html.render(parser.parse(new String(in.readAllBytes(), UTF_8)))
                            .getBytes(UTF_8));
        }
    }
}
