import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import weka.classifiers.rules.JRip;
import weka.core.Instances;

/** For ripper.py. Its arguments are pairs: a table, and how often to fit JRip to it. */
class Peer {
    /** Prints a line for each table, with the processor seconds of each fit in this thread alone. */
    public static void main(String[] arguments) throws Exception {
        var clock = ManagementFactory.getThreadMXBean();
        for (int table = 0; table < arguments.length; table += 2) {
            Instances data = new Instances(Files.newBufferedReader(Path.of(arguments[table])));
            data.setClassIndex(data.numAttributes() - 1);
            for (int i = 0; i < Integer.parseInt(arguments[table + 1]); i++) {
                long start = clock.getCurrentThreadCpuTime();
                new JRip().buildClassifier(data);
                System.out.print((clock.getCurrentThreadCpuTime() - start) / 1e9 + " ");
            }
            System.out.println();
        }
    }
}
